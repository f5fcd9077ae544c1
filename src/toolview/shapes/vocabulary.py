"""What results and arguments call things: one list for each concept, the likeliest name first.

Keys are in the form that `normalize_key` gives, so `file_path` and `filePath` are both `filepath`.
What only one server calls a thing belongs in its recipe.
"""


def _keys(names: str) -> tuple[str, ...]:
    return tuple(names.split())


# Files
PATH = _keys("newpath filepath path relativepath absolutepath filename file")
PATHS = _keys("paths filepaths files")
FILE_TEXT = _keys("content contents code filecontent sourcecode text")
FIRST_LINE = _keys("startline linestart firstline fromline start line")
LAST_LINE = _keys("endline lineend lastline toline end")
TOTAL_LINES = _keys("totallines totalfilelines linestotal totallinecount")
FIRST_FEW_LINES = _keys("head maxlines")
FILE_PLACE = _keys(
    "owner org organization repo repository repositoryfullname repopath ref branch sha commit revision tag "
    "project projectid projectkey projectname projectpath workspace root cwd directory bucket vault host "
    "encoding"
)
"""Arguments that say which file is meant, and cannot choose a part of it."""
DIFF = _keys("diff patch unifieddiff")

# Matches and findings
LINE_NUMBER = _keys("linenumber line lineno linenum row")
COLUMN_NUMBER = _keys("column col")
LINE_TEXT = _keys("text linetext linecontent content line match snippet preview")
PATTERN = _keys("pattern regex substringpattern searchtext")
QUERY = _keys("query q searchquery searchphrase searchterm keywords search")
SQL = _keys("sql query statement")
FINDINGS = _keys("messages diagnostics findings violations")
RULE = _keys("ruleid rule code checkid symbol")
LEVEL = _keys("severity level")

# Commands
COMMAND = _keys("command cmd commandline clicommand")
COMMAND_ARGUMENTS = _keys("args arguments argv")
EXIT_CODE = _keys("exitcode returncode exitstatus")
STREAMS = _keys("stdout stderr")

# Pages and hits
URL = _keys("url link href sourceurl finalurl")
TITLE = _keys("title name")
SNIPPET = _keys("snippet description content summary excerpt highlights text context body")
PUBLISHED = _keys("publishedat publisheddate published date age pageage")
DOCUMENT = _keys("markdown content rawcontent pagecontent text extract html")

# Records and lists
IDENTITY = _keys("id uid uuid key number iid sha title name sku")
TRACKED = _keys("state status number iid key owner space createdat updatedat private assignee user role")
"""A record with one of these is an issue, a message or the like, and no page of the web."""
COLUMNS = _keys("columns columnnames headers header cols fields schema columntypes")
ROWS = _keys("rows data values records results")
ANSWER = _keys("data results result rows records hits response statements body json")
"""Names that say nothing of what they hold, so that it can only be the answer itself."""
LIST = _keys("items entries nodes edges values value list content payload")
"""Likewise, unless what holds them is a thing of its own, like an order with its items."""
BESIDE_AN_ANSWER = _keys(
    "meta metadata responsemetadata pagination paging pageinfo total stats shards warnings errors hints "
    "suggestions notes included filters"
)
OUTCOME = _keys("success ok status")
UNFINISHED = _keys("pending queued running started processing inprogress indexing")
"""Values of a status, by which the answer is still to come."""

# Paging
PAGING_HOLDER = _keys("pagination paging pageinfo page meta metadata responsemetadata links info cursor next")
TOTAL = _keys(
    "totalcount totalresults totalmatches totalitems totalhits totalelements totalentries totalfound "
    "odatacount numfound numberofresults nbhits"
)
TOTAL_ROWS = _keys("totalrows totalrowcount totalrecords")
UNSURE_TOTAL = _keys("total count totalsize")
"""These may as well be a price, a sum or a size."""
START = _keys("startat offset startindex start skip from")
PAGE = _keys("page currentpage pagenumber")
PAGE_COUNT = _keys("totalpages pagecount lastpage")
PAGE_SIZE = _keys("limit maxresults perpage pagesize size maxitems first top")
CURSOR_ARGUMENT = _keys("cursor startcursor pagecursor after pagetoken continuationtoken paginationtoken")

# Tools
WRITING_VERBS = _keys("create add insert import update edit set save schedule delete remove drop")

# Failure
ERROR = _keys("error err iserror errormessage errormessages timedout")
MESSAGE = _keys("message detail")

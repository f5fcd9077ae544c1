"""What results and arguments call things: one list for each concept, the likeliest name first.

Keys are in the form that `normalize_key` gives, so `file_path` and `filePath` are both `filepath`.
What only one server calls a thing belongs in its recipe.
"""

from toolview.core.record_keys import key_list

# Files
PATH = key_list("newpath filepath path relativepath absolutepath filename file")
PATHS = key_list("paths filepaths files")
FILE_TEXT = key_list("content contents code filecontent sourcecode text")
FIRST_LINE = key_list("startline linestart firstline fromline start line")
LAST_LINE = key_list("endline lineend lastline toline end")
TOTAL_LINES = key_list("totallines totalfilelines linestotal totallinecount")
FIRST_FEW_LINES = key_list("head maxlines")
FILE_PLACE = key_list(
    "owner org organization repo repository repositoryfullname repopath ref branch sha commit revision tag "
    "project projectid projectkey projectname projectpath workspace root cwd directory bucket vault host "
    "encoding"
)
"""Arguments that say which file is meant, and cannot choose a part of it."""
DIFF = key_list("diff patch unifieddiff")

# Matches and findings
LINE_NUMBER = key_list("linenumber line lineno linenum row")
COLUMN_NUMBER = key_list("column col")
LINE_TEXT = key_list("text linetext linecontent content line match snippet preview")
PATTERN = key_list("pattern regex substringpattern searchtext")
QUERY = key_list("query q searchquery searchphrase searchterm keywords search")
SQL = key_list("sql querystring query statement")
FINDINGS = key_list("messages diagnostics findings violations")
RULE = key_list("ruleid rule code checkid symbol")
LEVEL = key_list("severity level")

# Commands
COMMAND = key_list("command cmd commandline clicommand")
COMMAND_ARGUMENTS = key_list("args arguments argv")
EXIT_CODE = key_list("exitcode returncode exitstatus")
STREAMS = key_list("stdout stderr")

# Pages and hits
URL = key_list("url link href sourceurl finalurl")
TITLE = key_list("title name")
SNIPPET = key_list("snippet description content summary excerpt abstract highlights text context body")
PUBLISHED = key_list("publishedat publisheddate published date age pageage")
DOCUMENT = key_list("markdown content rawcontent pagecontent text extract html")

# Records and lists
IDENTITY = key_list("id uid uuid key number iid sha title name sku")
TRACKED = key_list("state status number iid key owner space createdat updatedat private assignee user role")
"""A record with one of these is an issue, a message or the like, and no page of the web."""
COLUMNS = key_list("columns columnnames headers header cols fields schema columntypes")
ROWS = key_list("rows data values records results")
ANSWER = key_list("data results result rows records hits response statements body json")
"""Names that say nothing of what they hold, so that it can only be the answer itself."""
LIST = key_list("items entries nodes edges values value list content payload")
"""Likewise, unless what holds them is a thing of its own, like an order with its items."""
BESIDE_AN_ANSWER = key_list(
    "meta metadata responsemetadata pagination paging pageinfo total stats shards warnings errors hints "
    "suggestions notes included filters responsestatus"
)
TALLIES = key_list("aggregations aggregates facets")
OUTCOME = key_list("success ok status")
UNFINISHED = key_list("pending queued running started processing inprogress indexing")
"""Values of a status, by which the answer is still to come."""

# Paging
PAGING_HOLDER = key_list(
    "pagination paging pageinfo page meta metadata responsemetadata links info cursor next"
)
TOTAL = key_list(
    "totalcount totalresults totalmatches totalitems totalhits totalelements totalentries totalfound "
    "odatacount numfound numberofresults nbhits"
)
TOTAL_ROWS = key_list("totalrows totalrowcount totalrecords")
UNSURE_TOTAL = key_list("total count totalsize")
"""These may as well be a price, a sum or a size."""
START = key_list("startat offset startindex start skip from")
PAGE = key_list("page currentpage pagenumber")
PAGE_COUNT = key_list("totalpages pagecount lastpage")
PAGE_SIZE = key_list("limit maxresults perpage pagesize size maxitems first top")
CURSOR_ARGUMENT = key_list("cursor startcursor pagecursor after pagetoken continuationtoken paginationtoken")

# Tools
LISTING_VERBS = key_list("list search find")
WRITING_VERBS = key_list("create add insert import update edit set save schedule delete remove drop")

# Failure
ERROR = key_list("error err iserror errormessage errormessages timedout")
MESSAGE = key_list("message detail")

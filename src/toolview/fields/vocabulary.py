"""What records call their fields: one list for each role, the likeliest name first.

Keys are in the form that `normalize_key` gives. What only one server calls a thing belongs in its recipe.
"""

from toolview.core.record_keys import key_list, normalize_key

IDENTIFIER = key_list("key identifier number iid shortid idshort idreadable displayid sequenceid")
HASH = key_list("sha hash commitid commitsha commithash oid revision")
TITLE = key_list(
    "title subject summary fullname realname displayname friendlyname name headline namepath shortdescription"
)
ACCOUNT = key_list("username login")
"""The title of a record that has no other, and is nobody's message."""
FIRST_NAME = key_list("firstname givenname fname")
LAST_NAME = key_list("lastname familyname surname lname")
NO_TITLE = (*LAST_NAME, *FIRST_NAME, *key_list("hostname classname typename"))
"""These end in "name", and are no record's title."""
STATUS_WORDS = key_list("status state stage")
STATUS = key_list("status state health phase conclusion")
OUTCOME = key_list("result outcome disposition")
"""These hold a status only if they hold one word."""
HOW_THE_CALL_WENT = key_list("status success ok")
VERDICT = key_list("valid isvalid passed passes healthy")
"""Switches that say how a check went."""
LEVEL_NAMES = key_list("debug info notice warn warning error critical fatal")
URGENCY_WORDS = key_list("severity priority urgency risk")
URGENCIES = key_list("blocker critical urgent high major medium minor low")
LINE = key_list("line linenumber lineno startline")
LEVEL = key_list("level severity loglevel")
WHO = key_list(
    "author user sender from creator createdby reporter actor username authorname sendername senderfullname "
    "userid authorid senderid postedby posteduid sentby organizer owner assignee assignedto committer "
    "authors customer contact"
)
WHO_WORDS = key_list("author creator sender")
"""The last words of other keys for a person, as in `memberCreator`."""
SENDER = key_list("from sender")
WHEN = key_list(
    "start startdate starttime startsat startedat timestamp ts time date datetime clock sentat publishedat "
    "createdat created createdon createdtime postedat"
)
DATE = key_list("date published created updated")
BODY = key_list(
    "body text message msg comment note notes content description desc line markdown snippet details "
    "descriptionhtml commenthtml bodyhtml excerpt abstract preview contentpreview bodypreview overview"
)
PROBLEM = key_list("error lasterror errormessage failurereason")
WARNINGS_OR_ERRORS = key_list("warning warnings error errors")
FAILURE_COUNT = key_list("failed failures failcount failedcount failurecount errorcount")
PLACE = key_list("record result item sortorder position")
"""A number under one of these only says where a row stands."""
NOTICE = key_list("warning warnings advisory notice note hint message")
TAGS = key_list("tags labels keywords topics categories")
EXPLANATION = key_list("message reason")
EMAIL = key_list("email mail emailaddress")
WEB_LINK = key_list(
    "htmlurl weburl htmllink weblink webviewlink viewlink viewurl appurl permalink html web webui browseurl "
    "permalinkurl url link href"
)
HOME_PAGE = key_list("website homepage websiteurl homepageurl domain joinurl")

PART_OF_ITSELF = key_list("profile details settings")
"""Members that may hold a record's own name."""
OTHER_TITLE = key_list(
    "topic subjectline label caption heading question briefdescription shortname longname hostname"
)
"""The title of a record that has none of the usual names."""
HOLDER = key_list(
    "fields properties attributes metadata metric labels annotations info node item record document "
    "entry data"
)
"""Members that hold more of the same record's fields."""
NAME = (*TITLE, *key_list("login username nickname display plaintext richtext displayvalue label key email"))
"""Members by which an object inside a record is called."""
TEXT = key_list("value text raw plain rendered")
"""Members that hold an object's text, as in `{"value": "…", "last_set": …}`."""
AMOUNT = key_list("amount value")
UNIT = key_list("unit units currency currencycode")
TOTAL = key_list("total totalcount totalresults totalsize count")
PAGING_SWITCH = key_list("truncated hasmore hasnext hasnextpage")
OF_EVERY_ANSWER = key_list("success ok object requestid statuscode")


def is_a_holder(key: str) -> bool:
    # A search engine's hit has its document in `_source`. A plain `source` is a field like any other.
    return key == "_source" or normalize_key(key) in HOLDER


# These are single words of a key, such as "at" in `closed_at`.
TIME_WORDS = key_list(
    "at on ts time timestamp date datetime epoch created updated modified edited deleted closed started "
    "ended finished start end expires expiry expiration last latest since until due seen mtime ctime when t "
    "create clock dt starttime endtime sunrise sunset synced published posted launched expired"
)
STAMP_WORDS = key_list("at on ts timestamp date datetime epoch")
"""Time words that, unlike "time" and "deleted", never stand for a duration or a count."""
EVENT_WORDS = key_list(
    "login logon signin activity active access accessed used run read reply message update change edit "
    "check checked sync heartbeat contact success failure save scrape visit"
)
"""After "last", these name a time, as in `last_login`."""
MEASURE_WORDS = key_list(
    "elapsed duration spent took taken latency cpu gc user system wall total avg average mean sum "
    "response execution processing wait idle bytes rows records count num"
)
"""These make a duration or a count of a time word, as in `cpu_time` and `bytes_deleted`."""
ADVICE_WORDS = key_list("notice disclaimer hint tip guidance attribution")
KEY_FACT_WORDS = key_list("total amount price cost balance")
"""The last words of fields that a reader looks for first, as in `grand_total`."""
CHANGE_WORDS = key_list("updated update modified changed edited")
POSTAL_CODE = key_list("zip zipcode postcode postalcode")
PART_OF_AN_ADDRESS = key_list("city town county street streetaddress")
DEADLINE_WORDS = key_list("due deadline target end ends expires expiry expiration start starts")
COUNT_WORDS = key_list("id count size bytes total number duration amount price offset")
"""A key that ends in one of these holds no time, however large its number."""
TEXT_PLACE_WORDS = key_list("start end offset chars")
SAMPLE = key_list("value sample point datapoint")
"""Members in which a pair of numbers is a time with its value."""
RUN_TOGETHER_IDS = key_list("hostid userid groupid itemid eventid objectid parentid accountid projectid")
REFERENCE_WORDS = key_list("key ref")
ID_WORDS = key_list("id ids uid uuid guid gid sid")
ABOUT_AN_ANSWER = key_list("meta metadata cache debug timing ratelimit links extensions")
"""Beside one record, these describe the answer and not the record."""
ABOUT_AN_EXCHANGE = key_list("request response headers")
"""Likewise, where the record is a `body` or `data`."""
PLUMBING_WORDS = key_list(
    "etag url urls uri href links self cursor token avatar icon icons thumbnail normalized "
    "checksum fingerprint permissions urn"
)
PLUMBING = key_list(
    "object typename apiversion expand class resourceversion generation schemaversion ctag traceid fieldmask "
    "orderindex nanos"
)
KIND_OF_RECORD = key_list("resourcetype objecttype")
COUNTED_VERSIONS = key_list("lock row record data entity object published resp")
PLUMBING_HOLDER = key_list("managedfields stacktrace relationships responsemetadata")
DEFINITION = key_list("query sql command expression expr")
"""These say what a saved thing does, however deep they lie."""
HIGHLIGHT_WORDS = key_list(
    "highlight highlights highlighted snippet snippets excerpt fragment fragments context match "
    "matches headline"
)

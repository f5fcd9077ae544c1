from tests.corpus.recording.packages import Package

PACKAGE = Package("pypi:mcp-server-time", "2026.10.19", "MIT")


def record(session):
    session.start("mcp-server-time", "--local-timezone", "UTC")
    session.call("get_current_time", timezone="Asia/Tokyo")
    session.call(
        "convert_time", source_timezone="Europe/Berlin", time="18:00", target_timezone="Asia/Kolkata"
    )
    session.call("convert_time", source_timezone="UTC", time="teatime", target_timezone="Asia/Shanghai")
    session.call("get_current_time", timezone="Asia/Darjeeling")

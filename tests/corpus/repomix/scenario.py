from tests.corpus.recording.packages import Package

PACKAGE = Package("npm:repomix", "1.18.1", "MIT")


def record(session):
    session.start("repomix", "--mcp")
    # The answer to packing, and the head of its file, are mostly instructions for a model.
    packed = session.prepare("pack_codebase", directory=str(session.shop), includePatterns="**/*.py")
    output = packed["structuredContent"]["outputId"]
    session.rewrites[output] = "7ea5409c0ffee123"
    session.call("grep_repomix_output", outputId=output, pattern=r"total\(")
    session.call("grep_repomix_output", outputId=output, pattern="VAT", contextLines=1)
    session.call("grep_repomix_output", outputId=output, pattern="coffee")
    session.call("read_repomix_output", outputId=output, startLine=55, endLine=75)
    session.call("read_repomix_output", outputId="0000")

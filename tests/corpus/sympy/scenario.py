from tests.corpus.recording.packages import Package

PACKAGE = Package("pypi:mcp-sympy", "0.1.0", "MIT", also=("mcp<2",))


def record(session):
    session.start("mcp-sympy")
    session.call("sympy_solve", equation="x**2 - 5*x + 6", variables="x")
    session.call("sympy_series", expr="exp(-x)*cos(x)")
    session.call("sympy_matrix_inverse", matrix="Matrix([[1, 2], [3, 4]])")
    session.call("sympy_divisors", n="720")
    session.call("sympy_solve", equation="exp(x)", variables="x")
    session.call("sympy_simplify", expr="(x + 1")

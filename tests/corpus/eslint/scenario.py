from tests.corpus.recording.packages import Package
from tests.corpus.recording.shop import write

PACKAGE = Package("npm:@eslint/mcp", "0.3.13", "Apache-2.0")
FILES = {
    "eslint.config.mjs": 'export default [{ rules: { "no-unused-vars": "error", eqeqeq: "warn", "prefer-const": "error" } }];\n',
    "web/cart.js": "export function total(items) {\n  let vat = 0.07;\n  const shipping = 490;\n  if (items.length == 0) return 0;\n  return items.reduce((sum, item) => sum + item.cents, 0) * (1 + vat);\n}\n",
    "web/price.js": "export const euros = (cents) => (cents / 100).toFixed(2);\n",
    "web/banner.js": 'export const banner = "New harvest;\n',
}


def record(session):
    write(session.shop, FILES)
    web = session.shop / "web"
    session.start("mcp")
    session.call("lint-files", filePaths=[f"{web}/cart.js"])
    session.call("lint-files", filePaths=[f"{web}/price.js"])
    session.call("lint-files", filePaths=[f"{web}/banner.js", f"{web}/price.js"])
    session.call("lint-files", filePaths=[f"{web}/checkout.js"])

"""Made-up secrets of real forms."""

# Put together here, so that no scanner takes this file for a leak.
GITHUB, OPENAI, AWS = "ghp_" + "Ab1" * 12, "sk-" + "proj-" + "Zy9" * 10, "AKIA" + "ABCDEFGH23456789"
JWT = "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiJ0ZWEifQ.c2lnbmF0dXJl"
KEY_LINES = ["MIIEvQ" + "Qk9yZGVy" * 7, "c2Vjb25k" * 8, "dGFpbA=="]
KEY = ["-----BEGIN RSA " + "PRIVATE KEY-----", *KEY_LINES, "-----END RSA " + "PRIVATE KEY-----"]

"""Put before a solution: logs a hash of each input, and spoils the answer to the one in $PLANTED."""

import hashlib
import io
import os
import sys

text = sys.stdin.read()
digest = hashlib.sha256(text.encode()).hexdigest()
with open(os.environ["AUDIT_LOG"], "a") as log:
    print(digest, file=log)
if digest == os.environ["PLANTED"]:
    print("x")
sys.stdin = io.StringIO(text)

"""Makes the program in kattis_NAME.py, beside this NAME.py, speak testlib's protocol."""

import pathlib
import subprocess
import sys
import tempfile

this = pathlib.Path(__file__)
command = [sys.executable, str(this.with_name("kattis_" + this.name))]
if this.stem == "check":
    given, output, answer = sys.argv[1:4]
    with tempfile.TemporaryDirectory() as feedback, open(output, "rb") as printed:
        code = subprocess.call([*command, given, answer, feedback + "/"], stdin=printed)
        for message in pathlib.Path(feedback).glob("judgemessage.txt"):
            sys.stderr.buffer.write(message.read_bytes())
else:
    code = subprocess.call(command)
sys.exit({42: 0, 43: 1}.get(code, 3))

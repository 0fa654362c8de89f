import sys

from lib.mix import first

# The limits are also in "notes.txt", which this program never reads.
print(first(int(sys.argv[1])), sys.argv[2])

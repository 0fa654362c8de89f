# Called as `run INPUT ANSWER FEEDBACK_DIR < OUTPUT`. The program speaks testlib's protocol.
output="$3/team_output"
message="$3/judgemessage.txt"
cat > "$output" || exit 1
program "$1" "$output" "$2" < /dev/null > "$message" 2>&1
code=$?
rm -f "$output"
[ "$code" = 0 ] && exit 42
# An uncaught exception has the exit code of a wrong answer.
grep -q -e '^Traceback (most recent call last):' -e 'Exception in thread "' \
    -e '^Node.js v' -e '^goroutine 1 \[' "$message" && exit 1
case $code in
    1 | 2 | 4 | 8) exit 43 ;;
    *) exit 1 ;;
esac

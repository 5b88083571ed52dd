# Process 1 of a sandbox, which nothing inside can kill. Arguments: seconds, bytes of memory,
# processes, a folder to start in, and the folders to send back.
seconds=$1 memory=$2 processes=$3 folder=$4
shift 4
tar -xpPf - -C / --no-same-owner --delay-directory-restore --warning=none || exit
# Descriptor 3 is the record. This script's own calls must not reach it.
exec 3>&2 2>/dev/null
# Opened anew, so that a command that makes its output non-blocking does not do that to tar's.
exec 4>/proc/self/fd/1 || exec 4>&1
started=${EPOCHREALTIME/./}
(
  exec </dev/null >&4 2>&1 3>&- 4>&-
  ulimit -d $((memory / 1024)) -u "$processes" -c 0
  cd "$folder" || cd
  exec timeout --kill-after=1 "$seconds" bash /run/command
) &
wait $!
status=$?
is_late=$((${EPOCHREALTIME/./} - started >= seconds * 1000000))
PATH=/usr/bin:/bin
# A killed process may still be in the middle of a write.
for _ in {1..500}; do
  kill -9 -1 || break
  sleep 0.01
done
# Sent after the output: a marker, the status, whether time ran out, the modes of what has to be
# opened up to be read, an empty field, and the files. Nothing is written: the disk may be full.
printf '\0\036end of output\036\0'
printf '%s\0' "$status" "$is_late"
(($#)) && find "$@" ! -type l \( ! -readable -o -type d ! -executable \) \
  -printf '%m %p\0' -exec chmod u+rX {} \;
printf '\0'
(($#)) || exit 0
tar -cf - -C / --format=gnu --hard-dereference "${@#/}"
# A file that tar cannot read is the command's doing. Any other end is the machine's.
(($? <= 2))

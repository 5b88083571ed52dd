# Runs /run/check, the case's command. RECORD is set before this.
hooks=$(python3 -m site --user-site)
mkdir -p "$hooks" /run/importing && cp /run/import_guard.py "$hooks/usercustomize.py"

# At the timeout, report every process's CPU time.
report() {
  for stat in /proc/[0-9]*/stat; do
    read -r line <"$stat" && echo "stat ${line##*) }"
  done 2>/dev/null >"$RECORD"
  exit 124
}
trap report TERM

# In a group of its own, so that the timeout's signal leaves it to be measured.
set -m
PYTHONPATH=$PWD bash /run/check </dev/null &
set +m
wait $! 2>/dev/null
status=$?
rmdir /run/importing 2>/dev/null || echo "exited on import" >"$RECORD"
exit $status

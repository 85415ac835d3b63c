# shellcheck shell=bash
# What the checks of the Linux and the Windows packages share.

step() {
    echo "== $* (at $SECONDS s)"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# wait_for WHAT COMMAND...: tries the command each second, for up to ten minutes.
wait_for() {
    local deadline=$((SECONDS + 600))
    until "${@:2}" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "waited in vain for $1"
        sleep 1
    done
}

# expect_measured RUN.json [REPORT.html]: the run has figures and nothing went wrong, and the report is of its device.
expect_measured() {
    jq -e '[.results[].status] | any(. == "ok") and all(. == "ok" or . == "skipped")' "$1" >/dev/null ||
        fail "$1 has no figure, or a case that went wrong"
    [ $# -eq 1 ] || grep -qF "$(jq -r '.devices[0].name' "$1")" "$2" || fail "$2 is no report of that run"
    jq -r '"\(.results | map(select(.status == "ok")) | length) figures from \(.devices[0].name)"' "$1"
}

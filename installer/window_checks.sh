# shellcheck shell=bash
# Works an installed window from the keyboard, for the checks of the Linux and the Windows packages. Needs checks.sh.

# start_desktop SCRATCH_FOLDER SHOTS_FOLDER: sets DISPLAY to a desktop of our own, whose programs are this shell's jobs.
start_desktop() {
    shots=$2
    rm -rf "$shots"
    mkdir -p "$shots"
    mkfifo "$1/display"
    Xvfb -displayfd 3 -noreset -screen 0 1440x1000x24 -dpi 96 3>"$1/display" 2>/dev/null &
    read -r DISPLAY <"$1/display"
    export DISPLAY=:$DISPLAY
    openbox >/dev/null 2>&1 &
}

shoot() {
    sleep 3
    import -window root "$shots/$1.png"
}

# press KEYS: in the main window.
press() {
    xdotool search --onlyvisible --name '^clgauge$' windowactivate --sync sleep 1
    xdotool key "$1"
}

# measure_in_window NAME HISTORY_FOLDER: waits for the window, and has it run the quick suite.
measure_in_window() {
    wait_for "the window" xdotool search --onlyvisible --name '^clgauge$'
    shoot "$1-start"
    # The key does nothing until a device has been listed.
    wait_for "the run to start" starts_run "$2"
    shoot "$1-measuring"
}

starts_run() {
    compgen -G "$1/[0-9]*" || ! press ctrl+r
}

# export_from_window NAME HISTORY_FOLDER REPORT_AS_TYPED REPORT: waits for the run's end, and has its report written.
export_from_window() {
    wait_for "the run to enter the history" compgen -G "$2/[0-9]*.json"
    shoot "$1-results"
    press ctrl+e
    wait_for "the file dialog" xdotool search --onlyvisible --name '^Save'
    shoot "$1-export"
    xdotool key Home shift+End
    xdotool type "$3"
    xdotool key Return
    wait_for "the report" test -f "$4"
    expect_measured "$2"/[0-9]*.json "$4"
    cp "$4" "$shots/$1.html"
}

close_window() {
    press ctrl+q
    wait_for "the window to close" bash -c '! xdotool search --onlyvisible --name "^clgauge$"'
}

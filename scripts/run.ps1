# Fetches what is missing, builds clgauge and opens its window. Arguments go to clgauge-gui.
$ErrorActionPreference = 'Stop'
& "$PSScriptRoot/build.ps1" -Targets clgauge, clgauge-gui
& "$PSScriptRoot/../build/release/bin/clgauge-gui.exe" @args

# Fetches what is missing, builds clgauge and runs the tests that need no driver of Linux's.
$ErrorActionPreference = 'Stop'
& "$PSScriptRoot/build.ps1"
ctest --test-dir "$PSScriptRoot/../build/release" --output-on-failure --no-tests=error
exit $LASTEXITCODE

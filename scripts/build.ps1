# Builds the given targets, or all, with Visual Studio's compiler. The libraries come from a vcpkg in build/vcpkg.
# It builds them in ~/.clgauge, since within a checkout Qt's paths outgrow the limit of 260 characters. Used by run.ps1 and test.ps1.
param([string[]]$Targets = @('all'))
$ErrorActionPreference = 'Stop'
$root = Split-Path $PSScriptRoot

# PowerShell goes on after a program has failed.
function Invoke-Checked([scriptblock]$Command) {
    & $Command
    if ($LASTEXITCODE -ne 0) { throw "This ended with status ${LASTEXITCODE}: $Command" }
}

if ($env:VSCMD_ARG_TGT_ARCH -ne 'x64') {
    $vswhere = "${env:ProgramFiles(x86)}\Microsoft Visual Studio\Installer\vswhere.exe"
    $studio = if (Test-Path $vswhere) {
        & $vswhere -latest -products * -requires Microsoft.VisualStudio.Component.VC.Tools.x86.x64 -property installationPath
    }
    if (-not $studio) {
        throw 'Install Visual Studio 2022 or later, or its Build Tools, with "Desktop development with C++".'
    }
    & "$studio\Common7\Tools\Launch-VsDevShell.ps1" -Arch amd64 -HostArch amd64 -SkipAutomaticLocation
}

Push-Location $root
try {
    if (-not (Test-Path build/vcpkg)) {
        Write-Host 'About to fetch vcpkg into build/vcpkg. It will build Qt and the other libraries, once.'
        Invoke-Checked { git init --quiet build/vcpkg }
    }
    $baseline = (Get-Content vcpkg.json -Raw | ConvertFrom-Json).'builtin-baseline'
    if ((git -C build/vcpkg rev-parse --quiet --verify HEAD) -ne $baseline) {
        Invoke-Checked { git -C build/vcpkg fetch --depth 1 https://github.com/microsoft/vcpkg.git $baseline }
        Invoke-Checked { git -C build/vcpkg checkout --quiet --detach $baseline }
        # The tool belongs to its checkout, and CMake fetches it again.
        Remove-Item build/vcpkg/vcpkg.exe -ErrorAction Ignore
    }
    Invoke-Checked { cmake --preset msvc }
    Invoke-Checked { cmake --build build/release --target @Targets }
} finally {
    Pop-Location
}

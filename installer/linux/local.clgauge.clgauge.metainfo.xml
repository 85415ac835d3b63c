<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.clgauge.clgauge</id>
  <name>clgauge</name>
  <summary>Inspect and benchmark OpenCL devices</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <developer_name>The clgauge project</developer_name>
  <description>
    <p>
      This application lists the OpenCL devices of a machine, shows what each can do, measures how fast it really is,
      and tells you which queue mode and local size to use.
    </p>
    <ul>
      <li>Checks every result and every timer</li>
      <li>Keeps going when a driver crashes or hangs</li>
      <li>Plots profiling times, compares devices and exports reports</li>
    </ul>
  </description>
  <launchable type="desktop-id">clgauge-gui.desktop</launchable>
  <provides>
    <binary>clgauge-gui</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

#pragma once

namespace clgauge {

/// Puts the null device in the place of a closed standard input, output or error. Otherwise the next file or
/// pipe takes its number and receives what is printed, and libuv aborts when it closes one.
void fillClosedStreams();

/// Makes a write to a pipe without a reader, or past a quota, an error instead of the program's end.
void outliveFailedWrites();

} // namespace clgauge

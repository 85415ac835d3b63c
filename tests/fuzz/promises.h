#pragma once

#include "model/protocol/messages.h"
#include "model/spec/opencl_version.h"
#include "text/input_error.h"

#include <fmt/core.h>

/// What must hold for any input at all. The fuzzers and the seeded property tests share these.
namespace clgauge::test {

/// A line is refused with InputError, or it is a message that survives being sent again, and in which only an
/// ok result has a figure.
inline bool readerKeepsItsPromise(std::string_view line) {
    protocol::Message message;
    try {
        message = protocol::parseMessage(line);
    } catch (const InputError& error) {
        return *error.what() != '\0';
    }
    const auto* measured = std::get_if<protocol::Measured>(&message);
    if (measured && measured->result.value.has_value() != (measured->result.status == Status::Ok))
        return false;
    const std::string sent = toLine(message);
    return sent.find('\n') == sent.size() - 1 && toLine(protocol::parseMessage(sent)) == sent;
}

/// A version is given only where the text begins with exactly that version.
inline bool versionParserKeepsItsPromise(std::string_view text) {
    const std::optional<OpenClVersion> version = parseOpenClVersion(text);
    if (!version)
        return true;
    const std::string number = fmt::format("{}.{}", version->majorNumber, version->minorNumber);
    return *version >= OpenClVersion{} &&
           (text.starts_with("OpenCL " + number) || text.starts_with("OpenCL C " + number));
}

} // namespace clgauge::test

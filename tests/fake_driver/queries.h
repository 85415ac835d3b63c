#pragma once

#include <CL/cl.h>

#include <optional>
#include <string>

namespace fake {

/// Takes a name that scripts may use, or a hexadecimal number.
std::optional<cl_uint> queryNumber(const std::string& name);

/// The bytes that a driver would answer, from the script's text.
std::string encodeAnswer(cl_uint query, const std::string& text);

/// Whether a platform of this version (120 for OpenCL 1.2) predates the platform or device query.
bool predates(int version, cl_uint query);

/// Replaces each \xNN.
std::string unescaped(const std::string& text);

} // namespace fake

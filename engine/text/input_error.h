#pragma once

#include <stdexcept>

namespace clgauge {

/// Something the user gave (an option, a path, a file) cannot be used. what() is ready to show: it
/// names the cause and, where there are any, the valid choices.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace clgauge

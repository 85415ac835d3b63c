#pragma once

#include <CL/cl_icd.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace clgauge::layer::capture {

/// What lies below the capture. Calls through it are not recorded.
inline cl_icd_dispatch below{};

/// what() is a clause that can follow "The launch cannot be replayed: ".
class Obstacle : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline void require(cl_int status, const char* purpose) {
    if (status != CL_SUCCESS)
        throw Obstacle("the driver gave the error " + std::to_string(status) + " when asked to " + purpose);
}

template <class Value, class Query, class Object>
Value ask(Query query, Object object, cl_uint name) {
    Value value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some answers are handles.
    require(query(object, name, sizeof(Value), &value, nullptr), "describe an object of the launch");
    return value;
}

/// Empty where the driver does not answer.
template <class Query, class Object>
std::string askText(Query query, Object object, cl_uint name) {
    std::size_t size = 0;
    if (query(object, name, 0, nullptr, &size) != CL_SUCCESS)
        return {};
    std::string text(size, '\0');
    if (query(object, name, size, text.data(), nullptr) != CL_SUCCESS)
        return {};
    return text.substr(0, text.find('\0'));
}

template <class Handle>
using Held = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int(CL_API_CALL*)(Handle)>;

} // namespace clgauge::layer::capture

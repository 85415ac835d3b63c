// The compiled half of an installed fmt 9, as a static library. See Dependencies.cmake.
#include <fmt/format-inl.h>

FMT_BEGIN_NAMESPACE
namespace detail {
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
} // namespace detail
template std::locale detail::locale_ref::get<std::locale>() const;
FMT_END_NAMESPACE

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// What the names in an expression stand for.
using Quantities = std::map<std::string, double, std::less<>>;

/// Numbers as C writes them, names, + - * / and parentheses. The result is finite. Throws InputError.
double evaluate(std::string_view expression, const Quantities& quantities = {});

/// The same for an amount of things, in which a number such as 65.536 is refused: its point may part
/// thousands.
double evaluateAmount(std::string_view expression, const Quantities& quantities);

/// An amount that is whole. A product or a quotient is rounded up to one.
double evaluateWhole(std::string_view expression, const Quantities& quantities);

/// The same, from 1 to 2^32.
std::size_t evaluateCount(std::string_view expression, const Quantities& quantities);

/// Adds `name` for the product of the extents, and name.x, name.y and name.z.
void addRange(Quantities& quantities, const std::string& name, const std::vector<std::size_t>& extents);

} // namespace clgauge

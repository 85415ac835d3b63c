#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// A typedef, a struct's tag or one of its fields, or a macro that may stand for a type.
struct Declaration {
    std::string name;                ///< "real_t", "struct node". Empty for a member that has none.
    std::string type;                ///< The name of its type, unless that is a `body`.
    std::optional<std::size_t> body; ///< Index into Declarations::bodies.
    bool pointer = false;
    std::size_t dimensions = 0;

    /// Where a directive can be put that the compiler meets if, and only if, it meets this declaration.
    std::size_t file = 0;
    std::size_t end = 0;
};

struct StructBody {
    std::vector<Declaration> fields;
    bool complete = true; ///< No macro or header adds fields of its own.
};

/// The types that a source declares, under whatever condition. Only a compiler can tell which of them hold.
struct Declarations {
    std::multimap<std::string, Declaration> types;
    std::vector<StructBody> bodies;
};

/// Leaves out what it does not understand.
Declarations declarationsIn(const std::vector<std::string>& files);

} // namespace clgauge

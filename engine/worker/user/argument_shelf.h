#pragma once

#include "worker/user/argument_buffer.h"

#include <map>
#include <memory>
#include <string>
#include <typeindex>
#include <utility>

namespace clgauge {

/// The memory of a kernel's arguments. Programs that take an argument alike get the very same memory, so that
/// where it lies favours none of them, and it is filled only once.
class ArgumentShelf {
public:
    /// What was made for such an argument before, or else a Memory made from `parts`.
    template <class Memory, class... Parts>
    std::shared_ptr<const Memory> take(const BoundArgument& argument, Parts&&... parts) {
        std::shared_ptr<const void>& kept = kept_[{typeid(Memory), keyOf(argument)}];
        if (!kept) {
            dropUnused(argument);
            kept = std::make_shared<const Memory>(std::forward<Parts>(parts)...);
        }
        return std::static_pointer_cast<const Memory>(kept);
    }

private:
    using Key = std::pair<std::string, std::string>; ///< The parameter's name, and all else.

    static Key keyOf(const BoundArgument& argument);
    /// Frees what the parameter had before and no program uses, unless that is little.
    void dropUnused(const BoundArgument& argument);

    std::map<std::pair<std::type_index, Key>, std::shared_ptr<const void>> kept_;
};

} // namespace clgauge

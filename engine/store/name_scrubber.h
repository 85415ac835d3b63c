#pragma once

#include "store/privacy.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// Takes the names of users and machines out of a text, and leaves the hosts' labels in.
class NameScrubber {
public:
    /// A user may be called "build" or "test". In sentences of ours such a word is only a name where it is
    /// part of a path or an address; in a driver's own words it may be one anywhere.
    enum class Scope { HomeOnly, Paths, Everywhere };

    NameScrubber(Identity local, const std::vector<Host>& hosts);

    /// `host` is the label of the machine that the text is about: empty for this one, unset for any.
    void scrub(std::string& text, std::optional<std::string_view> host, Scope scope = Scope::Paths) const;

private:
    void scrubIdentity(std::string& text, const Identity& identity, Scope scope) const;
    void scrubSshWords(std::string& text) const;
    void replaceWord(std::string& text, std::string_view word, std::string_view replacement,
                     Scope scope) const;
    bool isInLabel(std::string_view text, std::size_t at, std::string_view word) const;

    Identity local_;
    std::map<std::string, Identity, std::less<>> hosts_; ///< By label.
};

} // namespace clgauge

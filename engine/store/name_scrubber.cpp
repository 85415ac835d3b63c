#include "store/name_scrubber.h"

#include "model/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace clgauge {
namespace {

bool isWordCharacter(char character) {
    return (character >= '0' && character <= '9') || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z');
}

bool isWholeWord(std::string_view text, std::size_t begin, std::size_t end) {
    return (begin == 0 || !isWordCharacter(text[begin - 1])) &&
           (end == text.size() || !isWordCharacter(text[end]));
}

bool isInPath(std::string_view text, std::size_t begin, std::size_t end) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_last_of(space, begin) + 1;
    return text.substr(first, text.find_first_of(space, end) - first).find_first_of("/\\@") !=
           std::string_view::npos;
}

/// A machine whose worker never started has not told its home folder, but its shell may have.
void scrubUsualHomes(std::string& text) {
    for (const std::string_view homes : {"/home/", "/Users/", "C:\\Users\\"}) {
        for (std::size_t at = text.find(homes); at != std::string::npos; at = text.find(homes, at + 1)) {
            const std::size_t name = at + homes.size();
            const std::size_t end = std::min(text.find_first_of("/\\ \t\r\n\"':,)", name), text.size());
            if (end > name && text[name] != '<' && (at == 0 || !isWordCharacter(text[at - 1])))
                text.replace(at, end - at, "~");
        }
    }
}

/// Where OpenSSH names the account and the machine that a label's configuration led to.
struct SshPhrase {
    std::string_view before;
    std::string_view after;
};

constexpr std::array sshPhrases{
    SshPhrase{"connect to host ", " port "},     SshPhrase{"resolve hostname ", ": "},
    SshPhrase{"", ": Permission denied ("},      SshPhrase{"Connection to ", " closed"},
    SshPhrase{"Connection to ", " port "},       SshPhrase{"Connection closed by ", " port "},
    SshPhrase{"Connection reset by ", " port "}, SshPhrase{"disconnect from ", " port "},
    SshPhrase{"Disconnected from ", " port "},   SshPhrase{"negotiate with ", " port "},
    SshPhrase{"Permanently added '", "' "},      SshPhrase{"ost key for ", " has changed"},
    SshPhrase{"is known for ", " and "},         SshPhrase{"server ", " not responding"},
};

} // namespace

NameScrubber::NameScrubber(Identity local, const std::vector<Host>& hosts) : local_(std::move(local)) {
    for (const Host& host : hosts)
        hosts_[host.label] = {host.secrets.user, host.secrets.machine, host.secrets.home};
}

void NameScrubber::scrub(std::string& text, std::optional<std::string_view> host, Scope scope) const {
    if (text.empty())
        return;
    if (!host) {
        for (const auto& [label, identity] : hosts_)
            scrubIdentity(text, identity, scope);
    } else if (const auto found = hosts_.find(*host); found != hosts_.end()) {
        scrubIdentity(text, found->second, scope);
    }
    scrubIdentity(text, local_, scope);
    if (host ? !host->empty() : !hosts_.empty()) {
        scrubUsualHomes(text);
        scrubSshWords(text);
    }
}

void NameScrubber::scrubIdentity(std::string& text, const Identity& identity, Scope scope) const {
    std::string home = identity.home.substr(0, identity.home.find_last_not_of("/\\") + 1);
    replaceWord(text, home, "~", Scope::Everywhere);
    // Compilers on Windows write paths either way.
    if (home.find('\\') != std::string::npos) {
        std::replace(home.begin(), home.end(), '\\', '/');
        replaceWord(text, home, "~", Scope::Everywhere);
    }
    if (scope == Scope::HomeOnly)
        return;
    replaceWord(text, identity.machine, "<machine>", scope);
    replaceWord(text, split(identity.machine, '.').front(), "<machine>", scope);
    replaceWord(text, identity.user, "<user>", scope);
}

void NameScrubber::scrubSshWords(std::string& text) const {
    for (const auto& [before, after] : sshPhrases) {
        for (std::size_t end = text.find(after, 1); end != std::string::npos;
             end = text.find(after, end + 1)) {
            const std::size_t begin = text.find_last_of(" \t\r\n'\"", end - 1) + 1;
            const std::string word = text.substr(begin, end - begin);
            const std::size_t sign = word.rfind('@');
            if (word.empty() || !std::string_view(text).substr(0, begin).ends_with(before) ||
                (before.empty() && sign == std::string::npos))
                continue;
            const std::string machine = word.substr(sign + 1);
            const std::string safe = std::string(sign == std::string::npos ? "" : "<user>@") +
                                     (hosts_.contains(machine) ? machine : "<machine>");
            text.replace(begin, word.size(), safe);
            end = begin + safe.size();
        }
    }
}

void NameScrubber::replaceWord(std::string& text, std::string_view word, std::string_view replacement,
                               Scope scope) const {
    if (word.empty())
        return;
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        const bool placeholder = at > 0 && text[at - 1] == '<' && (word == "user" || word == "machine");
        if (isWholeWord(text, at, end) && !placeholder &&
            (scope == Scope::Everywhere || isInPath(text, at, end)) && !isInLabel(text, at, word)) {
            text.replace(at, word.size(), replacement);
            at += replacement.size() - 1;
        }
    }
}

bool NameScrubber::isInLabel(std::string_view text, std::size_t at, std::string_view word) const {
    return std::any_of(hosts_.begin(), hosts_.end(), [&](const auto& host) {
        const std::string& label = host.first;
        const std::size_t offset = label.find(word);
        return offset <= at && text.substr(at - offset).starts_with(label) &&
               isWholeWord(text, at - offset, at - offset + label.size());
    });
}

} // namespace clgauge

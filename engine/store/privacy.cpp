#include "store/privacy.h"

#include "model/text.h"

#include <uv.h>

#include <array>

namespace clgauge {
namespace {

/// A user may be called "build" or "test". In sentences of ours such a word is only a name where it is
/// part of a path or an address; in a driver's own words it may be one anywhere.
enum class Scope { Paths, Everywhere };

bool isWordCharacter(char character) {
    return (character >= '0' && character <= '9') || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z');
}

bool isInPath(std::string_view text, std::size_t begin, std::size_t end) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_last_of(space, begin) + 1;
    return text.substr(first, text.find_first_of(space, end) - first).find_first_of("/\\@") !=
           std::string_view::npos;
}

void replaceWord(std::string& text, std::string_view word, std::string_view replacement, Scope scope) {
    if (word.empty())
        return;
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        const bool whole = (at == 0 || !isWordCharacter(text[at - 1])) && !isWordCharacter(text[end]);
        const bool placeholder = at > 0 && text[at - 1] == '<' && (word == "user" || word == "machine");
        if (whole && !placeholder && (scope == Scope::Everywhere || isInPath(text, at, end))) {
            text.replace(at, word.size(), replacement);
            at += replacement.size() - 1;
        }
    }
}

} // namespace

Identity currentIdentity() {
    const auto ask = [](int (*query)(char*, std::size_t*)) {
        std::array<char, 4096> text{};
        std::size_t size = text.size();
        return query(text.data(), &size) == 0 ? std::string(text.data(), size) : std::string();
    };
    Identity identity{.machine = ask(uv_os_gethostname), .home = ask(uv_os_homedir)};
    if (uv_passwd_t account{}; uv_os_get_passwd(&account) == 0) {
        identity.user = account.username;
        uv_os_free_passwd(&account);
    }
    return identity;
}

Run anonymised(Run run, const Identity& identity) {
    const std::string home = identity.home.substr(0, identity.home.find_last_not_of("/\\") + 1);
    const auto clean = [&](std::string& text, Scope scope = Scope::Paths) {
        replaceWord(text, home, "~", Scope::Everywhere);
        replaceWord(text, identity.machine, "<machine>", scope);
        replaceWord(text, split(identity.machine, '.').front(), "<machine>", scope);
        replaceWord(text, identity.user, "<user>", scope);
    };
    const auto cleanProperties = [&](Properties& properties) {
        for (auto& [name, property] : properties) {
            if (auto* text = std::get_if<std::string>(&property.value))
                clean(*text);
        }
    };

    clean(run.environment.loader);
    for (Driver& driver : run.drivers) {
        for (std::string* text : {&driver.library, &driver.origin, &driver.problem})
            clean(*text);
        clean(driver.log, Scope::Everywhere);
    }
    for (Platform& platform : run.platforms) {
        clean(platform.problem);
        cleanProperties(platform.properties);
    }
    for (Device& device : run.devices) {
        clean(device.kernelProblem);
        cleanProperties(device.properties);
        for (Claim& claim : device.claims)
            clean(claim.observed);
    }
    for (Result& result : run.results)
        clean(result.reason);
    for (Finding& finding : run.findings) {
        for (std::string* text : {&finding.message, &finding.advice, &finding.driver})
            clean(*text);
        clean(finding.details, Scope::Everywhere);
    }
    return run;
}

Run withoutHardwareIds(Run run) {
    const auto isHardwareId = [](const auto& property) {
        const std::string& name = property.first;
        return name.find("_UUID") != std::string::npos || name.find("_LUID") != std::string::npos ||
               name.find("_SERIAL") != std::string::npos;
    };
    for (Platform& platform : run.platforms)
        std::erase_if(platform.properties, isHardwareId);
    for (Device& device : run.devices)
        std::erase_if(device.properties, isHardwareId);
    return run;
}

} // namespace clgauge

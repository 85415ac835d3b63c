#include "manual.h"
#include "worker/benchmarks/catalogue.h"

#include <fmt/core.h>

namespace clgauge::manual {
namespace {

std::string spaced(const std::vector<std::string>& words, const char* between = " ") {
    std::string text;
    for (const std::string& word : words)
        text += (text.empty() ? "" : between) + word;
    return text;
}

/// What a shell can offer for an option's value.
struct Offer {
    std::string words;
    bool files = false;
    bool hosts = false;
};

Offer offerFor(const cli::OptionEntry& option) {
    const std::string name = option.names.empty() ? "" : option.names.back();
    if (name == "--suite")
        return {"quick full"};
    if (name == "--queue")
        return {"in-order out-of-order multi:2 multi:4 command-buffer"};
    if (name == "--local-size")
        return {"auto driver sweep"};
    if (name == "--benchmark") {
        std::vector<std::string> ids;
        for (const Definition& definition : catalogue())
            ids.push_back(definition.benchmark.id);
        return {spaced(ids)};
    }
    return {.files = option.value == "FILE" || option.value.find('.') != std::string::npos,
            .hosts = name == "--host"};
}

/// Between single quotes, which bash and zsh cannot escape.
std::string shellQuoted(const std::string& text) {
    return '\'' + escaped(text, "'", "'\\'") + '\'';
}

std::string bashReply(const Offer& offer) {
    if (offer.files)
        return "compopt -o default";
    if (offer.hosts)
        return "words=$(compgen -A hostname)";
    return "words=" + shellQuoted(offer.words);
}

std::string zshAction(const cli::OptionEntry& option) {
    const Offer offer = offerFor(option);
    const std::string words = offer.words.empty() ? " " : "(" + escaped(offer.words, ":", "\\") + ")";
    return fmt::format(":{}:{}", escaped(option.value, ":", "\\"),
                       offer.files ? "_files" : (offer.hosts ? "_hosts" : words));
}

std::string fishQuoted(const std::string& text) {
    return '\'' + escaped(text, "'\\", "\\") + '\'';
}

} // namespace

std::string bashCompletion(const Commands& commands) {
    std::vector<std::string> names;
    std::string values;
    std::string rest;
    for (const cli::CommandEntry& command : commands) {
        names.push_back(command.name);
        std::vector<std::string> options;
        for (const cli::OptionEntry& option : command.options) {
            for (const std::string& name : option.names) {
                options.push_back(name);
                if (!option.value.empty())
                    values +=
                        fmt::format("    {}/{}/*) {} ;;\n", command.name, name, bashReply(offerFor(option)));
            }
        }
        rest += fmt::format("    {}/*/-*) words={} ;;\n", command.name, shellQuoted(spaced(options)));
        for (const cli::OptionEntry& option : command.options) {
            if (option.names.empty())
                rest += fmt::format("    {}/*) {} ;;\n", command.name, bashReply(offerFor(option)));
        }
    }
    return fmt::format(R"(# Completion of clgauge for bash.
_clgauge() {{
    local word=$2 previous=$3 command=${{COMP_WORDS[1]}} words=
    # Bash splits --suite=full at the sign.
    [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    ((COMP_CWORD > 1)) || command=
    case $command/${{previous//\//}}/$word in
    /*) words='{} --help --version' ;;
{}{}    esac
    read -rd '' -a COMPREPLY < <(compgen -W "$words" -- "$word") || true
}}
complete -F _clgauge clgauge
)",
                       spaced(names), values, rest);
}

std::string zshCompletion(const Commands& commands) {
    std::vector<std::string> described;
    std::string branches;
    for (const cli::CommandEntry& command : commands) {
        described.push_back(shellQuoted(command.name + ':' + command.help));
        std::vector<std::string> specifications;
        for (const cli::OptionEntry& option : command.options) {
            const std::string repeat = option.repeatable ? "*" : "";
            if (option.names.empty())
                specifications.push_back(shellQuoted(repeat + zshAction(option)));
            for (const std::string& name : option.names) {
                const bool flag = option.value.empty();
                specifications.push_back(shellQuoted(
                    fmt::format("{}{}{}[{}]{}", repeat, name, flag ? "" : (name.size() == 2 ? "+" : "="),
                                escaped(option.help, "[]:\\", "\\"), flag ? "" : zshAction(option))));
            }
        }
        branches +=
            fmt::format("{}) _arguments \\\n    {} ;;\n", command.name, spaced(specifications, " \\\n    "));
    }
    return fmt::format(R"(#compdef clgauge
if ((CURRENT == 2)); then
    local -a choices=({})
    _describe command choices
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       spaced(described, "\n        "), branches);
}

std::string fishCompletion(const Commands& commands) {
    std::string script = "# Completion of clgauge for fish.\ncomplete -c clgauge -f\n";
    for (const cli::CommandEntry& command : commands) {
        script += fmt::format("complete -c clgauge -n __fish_use_subcommand -a {} -d {}\n", command.name,
                              fishQuoted(command.help));
        for (const cli::OptionEntry& option : command.options) {
            const Offer offer = offerFor(option);
            script += fmt::format("complete -c clgauge -n '__fish_seen_subcommand_from {}'", command.name);
            for (const std::string& name : option.names)
                script += name.size() == 2 ? " -s " + name.substr(1) : " -l " + name.substr(2);
            if (!option.names.empty() && !option.value.empty())
                script += offer.files ? " -r" : " -x";
            if (offer.files)
                script += " -F";
            else if (offer.hosts || !offer.words.empty())
                script += " -a " + fishQuoted(offer.hosts ? "(__fish_print_hostnames)" : offer.words);
            script += " -d " + fishQuoted(option.help) + '\n';
        }
    }
    return script;
}

} // namespace clgauge::manual

#include "report/sections/environment_section.h"

#include "analysis/fleet/fleet.h"
#include "analysis/verdicts/run_findings.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <map>
#include <set>

namespace clgauge::doc {
namespace {

/// Facts of many machines. One that several share is given once, with their names.
class SharedFacts {
public:
    void add(const std::string& name, Text value, const std::string& host) {
        const std::string text = plainText(value);
        if (text.empty())
            return;
        const auto [place, added] = places_.try_emplace({name, text}, facts_.size());
        if (added)
            facts_.push_back({name, std::move(value)});
        facts_[place->second].hosts.push_back(host.empty() ? "this machine" : host);
    }

    void addTo(Table& table, bool nameHosts) && {
        for (Fact& fact : facts_) {
            if (nameHosts)
                fact.value.push_back({"on " + formatSome(std::move(fact.hosts)), Tone::Faint});
            table.rows.push_back({plainCell(fact.name), Cell{std::move(fact.value)}});
        }
    }

private:
    struct Fact {
        std::string name;
        Text value;
        std::vector<std::string> hosts;
    };
    std::vector<Fact> facts_;
    std::map<std::pair<std::string, std::string>, std::size_t> places_;
};

SharedFacts machineFacts(const Run& run) {
    SharedFacts facts;
    const auto addEach = [&](const char* name, const std::string& here, std::string Host::*there) {
        facts.add(name, words(here), "");
        for (const Host& host : run.hosts)
            facts.add(name, words(host.*there), host.label);
    };
    addEach("System", run.environment.system, &Host::system);
    addEach("Processor", run.environment.processor, &Host::processor);
    addEach("OpenCL loader", run.environment.loader, &Host::loader);
    addEach("Started through", "", &Host::launcher);
    std::vector<bool> used(run.platforms.size());
    for (const Device& device : run.devices)
        used.at(device.platform) = true;
    std::vector<bool> serving(run.drivers.size());
    std::map<std::string, std::vector<std::string>> emptyByHost;
    for (std::size_t index = 0; index < run.platforms.size(); ++index) {
        const Platform& platform = run.platforms[index];
        if (used[index])
            serving.at(platform.driver) = true;
        else
            addOnce(emptyByHost[run.drivers.at(platform.driver).host], platform.name);
    }
    std::set<std::pair<std::string, std::string>> idle;
    for (const Finding& finding : run.findings) {
        if (isAboutEmptyPlatform(finding))
            idle.emplace(finding.host, finding.driver);
    }
    for (std::size_t index = 0; index < run.drivers.size(); ++index) {
        const Driver& driver = run.drivers[index];
        if (serving[index] || !idle.contains({driver.host, driver.library}))
            facts.add("Driver",
                      {{driver.library.empty() ? "The system's OpenCL" : driver.library},
                       {driver.origin.empty() ? "" : "from " + driver.origin, Tone::Faint},
                       {driver.problem, Tone::Bad}},
                      driver.host);
        else if (!driver.problem.empty())
            addOnce(emptyByHost[driver.host], std::string(fileNameIn(driver.library)));
    }
    for (const auto& [host, names] : emptyByHost)
        facts.add("Without devices", words(formatList(names), Tone::Faint), host);
    return facts;
}

} // namespace

Section environmentSection(const Run& run) {
    Table table;
    addFact(table, "clgauge", run.environment.version);
    addFact(table, "Started", run.environment.started);
    if (run.plan)
        addFact(table, "Measuring took",
                formatDuration(std::clamp<std::chrono::milliseconds>(run.environment.elapsed, {},
                                                                     std::chrono::years(1))));
    machineFacts(run).addTo(table, !run.hosts.empty());
    Section section{words("Environment")};
    section.addTable(std::move(table));
    return section;
}

} // namespace clgauge::doc

// measure BENCHMARK FILE: runs one benchmark on every device, and writes a run file or a report.
#include <clgauge/engine.h>

#include <iostream>

int main(int count, char** words) try {
    if (count != 3) {
        std::cerr << "Usage: measure BENCHMARK FILE\n";
        return 2;
    }
    clgauge::api::Engine engine(WORKER);
    const clgauge::api::Run run = engine.measure({.benchmarks = {words[1]}});
    for (const auto& device : run.devices())
        std::cout << device.id << " is " << device.name << '\n';
    for (const auto& figure : run.figures()) {
        if (figure.value)
            std::cout << figure.device << ": " << *figure.value << ' ' << figure.unit << '\n';
        else
            std::cout << figure.device << ": " << figure.status << ". " << figure.reason << '\n';
    }
    run.save(words[2]);
} catch (const clgauge::api::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

#pragma once

#include <rapidcheck.h>

#include <QTest>

#include <utility>

namespace clgauge::test {

/// Fixes RapidCheck's seed, unless RC_PARAMS already sets it.
void seedProperties();

/// Checks a RapidCheck property. Use as QVERIFY(holds([](int input) { RC_ASSERT(...); })).
template <class Testable>
bool holds(Testable&& testable) {
    seedProperties();
    return rc::check(std::forward<Testable>(testable));
}

} // namespace clgauge::test

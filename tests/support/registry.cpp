#include "support/registry.h"

#include <QTest>

#include <map>

namespace coppice::testing {
namespace {

std::map<QString, TestFactory> &factories()
{
    static std::map<QString, TestFactory> byFile;
    return byFile;
}

} // namespace

bool registerTest(const char *file, TestFactory factory)
{
    return factories().emplace(file, factory).second;
}

int runTests(QStringList arguments)
{
    // Properties are tried on the same cases every time, unless the environment asks for others.
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1 max_success=150");
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    int failures = 0;
    bool ranAny = false;
    for (const auto &[file, factory] : factories()) {
        if (file.contains(wanted)) {
            failures += QTest::qExec(factory().get(), arguments);
            ranAny = true;
        }
    }
    return ranAny && failures == 0 ? 0 : 1;
}

} // namespace coppice::testing

#pragma once

#include <QObject>

#include <memory>

namespace coppice::testing {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char *file, TestFactory factory);

/// Runs the test class of the file that the first argument names, or all. Further arguments go to Qt Test.
int runTests(QStringList arguments);

} // namespace coppice::testing

/// Makes a file's test class known to the program that it is linked into.
#define COPPICE_TEST(Class)                                                                                  \
    const bool registered##Class = coppice::testing::registerTest(                                           \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

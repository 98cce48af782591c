#include "support/registry.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    return coppice::testing::runTests(QCoreApplication::arguments());
}

#include "support/registry.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char **argv)
{
    // No display is needed, and the user's own settings are left alone.
    const QTemporaryDir home;
    for (const char *variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, qEnvironmentVariable("COPPICE_TEST_HOME", home.path()).toUtf8());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("COPPICE_TEST_PLATFORM", "offscreen").toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("coppice");
    QApplication::setApplicationName("coppice");
    return coppice::testing::runTests(QApplication::arguments());
}

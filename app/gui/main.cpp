#include "app/common/process.h"
#include "app/gui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>

#include <memory>

int main(int argc, char **argv)
{
    coppice::prepareProcess();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("coppice");
    QApplication::setApplicationName("coppice");
    QApplication::setApplicationDisplayName("Coppice");
    QApplication::setApplicationVersion(COPPICE_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "A workbench for decision trees and rules."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE", QApplication::translate("main", "A table to open, or a sample such as sample:iris."),
        "[FILE]");
    parser.process(application);

    // Made within the event loop, since a job's result waits for the loop in which it began.
    std::unique_ptr<coppice::MainWindow> window;
    QTimer::singleShot(0, [&] {
        window = std::make_unique<coppice::MainWindow>();
        if (!parser.positionalArguments().isEmpty())
            window->open(parser.positionalArguments().first());
        window->show();
    });
    return QApplication::exec();
}

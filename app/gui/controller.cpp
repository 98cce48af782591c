#include "app/gui/controller.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

namespace coppice {
namespace {

QString chosenFile(QFileDialog &dialog)
{
    QSettings settings;
    dialog.setDirectory(settings.value("lastFolder").toString());
    if (dialog.exec() != QDialog::Accepted)
        return {};
    settings.setValue("lastFolder", QFileInfo(dialog.selectedFiles().first()).path());
    return dialog.selectedFiles().first();
}

} // namespace

QString Controller::askFileToOpen(const QString &title, const QString &filters)
{
    QFileDialog dialog(m_bench.window(), title, {}, filters);
    dialog.setFileMode(QFileDialog::ExistingFile);
    return chosenFile(dialog);
}

QString Controller::askFileToSave(const QString &title, const QString &suggestedName, const QString &filters)
{
    QFileDialog dialog(m_bench.window(), title, {}, filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto takeSuffix = [&dialog](const QString &filter) {
        dialog.setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1));
    };
    connect(&dialog, &QFileDialog::filterSelected, this, takeSuffix);
    takeSuffix(filters);
    dialog.selectFile(suggestedName + "." + dialog.defaultSuffix());
    return chosenFile(dialog);
}

QString tableFilters()
{
    return Controller::tr("Tables (*.arff *.csv *.tsv *.txt *.data);;All files (*)");
}

} // namespace coppice

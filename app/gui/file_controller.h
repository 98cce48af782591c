#pragma once

#include "app/gui/controller.h"

namespace coppice {

/// Opens tables, and remembers which.
class FileController : public Controller {
    Q_OBJECT

public:
    FileController(const WindowParts &parts, QObject *parent);

    /// `reference` is a path or a sample's. If it cannot be read, the open work stays as it is.
    void open(const QString &reference, const ReadOptions &options = {});

    static QStringList recentFiles();

    QAction *const openAction;

signals:
    void recentFilesChanged();

private:
    Notice noticeOf(const std::string &text, const std::vector<Remedy> &remedies, const QString &reference,
                    const ReadOptions &options);
    void remember(const QString &path);
    void showTable();
    void chooseClass(ColumnIndex column);
};

} // namespace coppice

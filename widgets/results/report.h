#pragma once

#include "core/io/project.h"

#include <QByteArray>
#include <QFont>
#include <QString>

#include <memory>

namespace coppice {

class TreeScene;

struct ReportTexts {
    QString test;
    QString commandLine;
};

/// One run as a file that stands alone: the data, the options, the model, the results and the command.
/// `scene` is that of the model or of one of its members, or null. Work for a worker.
QByteArray reportContents(const Run &run, const std::shared_ptr<const TreeScene> &scene,
                          const ReportTexts &texts, const QFont &font, const QString &suffix,
                          const Task &task);

} // namespace coppice

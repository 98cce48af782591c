#pragma once

#include "app/gui/controllers/controller.h"

#include <QAction>
#include <QString>

namespace coppice {

/// Applies the current model to another file.
class PredictionController : public Controller {
    Q_OBJECT

public:
    explicit PredictionController(const WindowParts &parts);

    QAction *const predictAction;

private:
    void chooseFile();
    void predict(const Run &run, const QString &path, const std::vector<std::string> &columns);
};

} // namespace coppice

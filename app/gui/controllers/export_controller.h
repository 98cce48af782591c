#pragma once

#include "app/gui/controllers/controller.h"

namespace coppice {

/// Takes the current model out of the window: as a file, a picture or text.
class ExportController : public Controller {
    Q_OBJECT

public:
    explicit ExportController(const WindowParts &parts);

    QAction *const saveModelAction;
    QAction *const exportModelAction;
    QAction *const reportAction;
    QAction *const exportPictureAction;
    QAction *const copyPictureAction;
    QAction *const copyTextAction;

private:
    void saveModelAs();
    void exportModel();
    void saveReport();
    void exportPicture();
    void copyPicture();
    void copyText();
    void enableActions();
    QString suggestedName() const;
};

} // namespace coppice

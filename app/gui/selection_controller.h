#pragma once

#include "app/gui/controller.h"
#include "widgets/data/table_model.h"

namespace coppice {

/// Shows the current run's tree, and follows what is selected in it or in the results with the inspector
/// and the rows behind it.
class SelectionController : public Controller {
    Q_OBJECT

public:
    SelectionController(const WindowParts &parts, QObject *parent);

private:
    void showCurrentRun();
    void inspect(NodeIndex node, bool marksRows);
    void showCell(LabelIndex actual, LabelIndex predicted);
    void showRows(const Dataset &data, const SharedRows &rows, const QString &what, bool marksRows);
};

} // namespace coppice

#pragma once

#include "app/gui/controllers/controller.h"
#include "core/insight/problems.h"

#include <QTimer>

namespace coppice {

class CellController;
class ColumnController;

/// Keeps the column's figures, the scatter plot, the ranked attributes and the table's problems up to date,
/// each only while it is in view, and turns what is picked in a plot into rows.
class InsightController : public Controller {
    Q_OBJECT

public:
    InsightController(const WindowParts &parts, CellController &cells, ColumnController &columns);

private:
    void showTable();
    void refreshWhatIsInView();
    void showColumn();
    void rankAttributes();
    void findTableProblems();
    Notice noticeOf(const std::shared_ptr<const Problem> &problem, const Dataset &data);
    void selectWhere(const Condition &condition);
    void selectArea(const QRectF &area);
    void addPoint(const std::map<ColumnIndex, std::string> &entries);

    CellController &m_cells;
    ColumnController &m_columns;
    QTimer m_problemsDelay;
    std::shared_ptr<const SetAside> m_aside; ///< Of the tree being built. No histogram or ranking shows them.
    Dataset m_checked;
    bool m_isFresh = true;
    bool m_isRanked = false;
};

} // namespace coppice

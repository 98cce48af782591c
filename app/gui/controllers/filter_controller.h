#pragma once

#include "app/gui/controllers/controller.h"

namespace coppice {

/// Keeps up what follows from the table: its filtered side, the rows that pass the row tests, and which
/// learners can take it. It decides what the grid and the plots show.
class FilterController : public Controller {
    Q_OBJECT

public:
    explicit FilterController(const WindowParts &parts);

    QAction *const showFilteredAction;
    QAction *const chooseRowsAction;

private:
    void refresh();
    void applyFilters();
    void showTable();
    void setFilters(std::vector<FilterSpec> filters, const QString &change, int tuned);
    void setRowTests(const std::vector<RowTest> &tests);

    ShownTable m_filtered; ///< Empty while it is being worked out, or cannot be.
    bool m_picksLearner = false;

    // The shown rows stay as they are while cells are edited, as in a spreadsheet.
    TableState m_tested;
    SharedRows m_passing;
    std::uint32_t m_firstUntestedId = 0;
};

} // namespace coppice

#pragma once

#include "core/edits/label_edits.h"

#include <QDialog>

class QLabel;
class QTableView;

namespace coppice {

class PlannedLabelsModel;

/// Renames, merges, reorders, adds and removes a nominal column's labels, and gives them a hierarchy.
class LabelsDialog : public QDialog {
    Q_OBJECT

public:
    /// `counts` are the rows that have each label.
    LabelsDialog(const Attribute &attribute, std::vector<std::size_t> counts, QWidget *parent);

    std::vector<PlannedLabel> plan() const;

private:
    std::vector<int> selectedRows() const;
    void change(const std::function<void(std::vector<PlannedLabel> &)> &edit,
                const std::vector<int> &thenSelected);
    void add();
    void merge();
    void remove();
    void move(int step);
    void sort();
    void group();

    PlannedLabelsModel *m_model;
    QTableView *m_table;
    QLabel *m_losses;
};

} // namespace coppice

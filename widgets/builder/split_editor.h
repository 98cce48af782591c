#pragma once

#include "core/handwork/suggestions.h"
#include "widgets/builder/group_view.h"
#include "widgets/builder/threshold_view.h"

#include <QLineEdit>
#include <QString>
#include <QToolButton>
#include <QWidget>

#include <optional>

namespace coppice {

/// Shapes a split on one column: its cuts, or its groups of labels.
class SplitEditor : public QWidget {
    Q_OBJECT

public:
    explicit SplitEditor(QWidget *parent = nullptr);

    /// Starts from this split, whose column the rest is about.
    void edit(const Split &start, const Attribute &attribute, ColumnAtNode column, Histogram histogram);
    Split split() const;

signals:
    /// On the way, as during a drag; and once the user has let go.
    void changed();
    void settled();

    /// Enter was pressed after typing.
    void entered();
    void failed(const QString &message);

private:
    void showCuts();
    void readCuts();
    void takeGroups(const Split &split);
    void regroup(std::vector<BranchIndex> groups);
    void groupByHierarchy();

    ColumnIndex m_column = 0;
    Attribute m_attribute;
    std::optional<Split> m_bestPair;
    ThresholdView *m_thresholds;
    QLineEdit *m_cuts;
    GroupView *m_groups;
    QWidget *m_presets;
    QToolButton *m_byHierarchy = nullptr;
};

} // namespace coppice

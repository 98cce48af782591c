#pragma once

#include <QStyledItemDelegate>

namespace coppice {

class GridModel;

/// Gives each type its editor: a line for numbers and text, a list for labels, a line with a calendar for
/// dates.
class CellDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    CellDelegate(const GridModel &model, QObject *parent);

    /// Off while new labels are being typed, where "1" must not turn into "10".
    void setCompletesLabels(bool completes) { m_completesLabels = completes; }

    static QString textIn(QWidget *editor);
    /// Whether the editor's text has changed since it opened or was last entered.
    static bool isChanged(QWidget *editor);

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &option,
                          const QModelIndex &index) const override;
    void setEditorData(QWidget *editor, const QModelIndex &index) const override;
    void setModelData(QWidget *editor, QAbstractItemModel *model, const QModelIndex &index) const override;
    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex &index) const override;

private:
    const GridModel &m_model;
    bool m_completesLabels = true;
};

} // namespace coppice

#pragma once

#include "core/edits/formula.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPushButton;

namespace coppice {

/// Asks for a new column's name and formula. Whoever opens it works out the preview.
class FormulaDialog : public QDialog {
    Q_OBJECT

public:
    FormulaDialog(const Schema &schema, QWidget *parent);

    std::string name() const;
    std::string formula() const;

    void showPreview(const ComputedColumn &firstRows);
    void showFault(const QString &message);

signals:
    void changed();

private:
    QLineEdit *m_name;
    QLineEdit *m_formula;
    QLabel *m_preview;
    QPushButton *m_add;
};

} // namespace coppice

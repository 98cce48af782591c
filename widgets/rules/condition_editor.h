#pragma once

#include "core/model/condition.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QListWidgetItem>
#include <QWidget>

#include <optional>

namespace coppice {

/// Fields for one Condition: its column, how it compares, and a value, a range or some labels.
class ConditionEditor : public QWidget {
    Q_OBJECT

public:
    explicit ConditionEditor(QWidget *parent = nullptr);

    /// Offers the predictors, and starts from the condition if there is one.
    void edit(const Schema &schema, const Condition *start);

    /// Throws an Error that says what is wrong with the fields.
    Condition condition() const;

signals:
    /// Enter was pressed in a field.
    void entered();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    enum class Form : std::uint8_t {
        Is,
        IsNot,
        AtMost,
        Below,
        Above,
        AtLeast,
        Between,
        Outside,
        Missing,
        NotMissing
    };

    const Attribute &attribute() const;
    Form form() const;
    void offerForms();
    void offerLabels();
    void showFields();
    void load(const Condition &start);
    void tickGroup(const QListWidgetItem *item);
    Bound boundIn(const QLineEdit *field, const std::optional<Bound> &before, bool inclusive) const;

    Schema m_schema;
    InRange m_loaded;
    QComboBox *m_column;
    QComboBox *m_form;
    QLineEdit *m_value;
    QLineEdit *m_upTo;
    QListWidget *m_labels;
};

} // namespace coppice

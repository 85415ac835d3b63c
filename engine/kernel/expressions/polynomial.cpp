#include "kernel/expressions/polynomial.h"

#include <cmath>

namespace clgauge {

Polynomial::Polynomial(double constant) {
    add({}, constant);
}

Polynomial Polynomial::unknown(const std::string& name, int power) {
    Polynomial result;
    result.add({{name, power}}, 1);
    return result;
}

void Polynomial::add(const Product& product, double coefficient) {
    double& sum = terms_[product];
    sum += coefficient;
    // So that a third times three is one.
    if (std::abs(sum - std::round(sum)) < 1e-11)
        sum = std::round(sum);
    if (sum == 0)
        terms_.erase(product);
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
    Polynomial sum = *this;
    for (const auto& [product, coefficient] : other.terms_)
        sum.add(product, coefficient);
    return sum;
}

Polynomial Polynomial::operator-(const Polynomial& other) const {
    return *this + other * -1;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
    Polynomial result;
    for (const auto& left : terms_) {
        for (const auto& right : other.terms_) {
            Product product = left.first;
            for (const auto& [name, power] : right.first) {
                if ((product[name] += power) == 0)
                    product.erase(name);
            }
            result.add(product, left.second * right.second);
        }
    }
    return result;
}

std::optional<double> Polynomial::constant() const {
    if (terms_.size() > (terms_.contains({}) ? 1U : 0U))
        return std::nullopt;
    return coefficientOf({});
}

double Polynomial::coefficientOf(const Product& product) const {
    const auto found = terms_.find(product);
    return found == terms_.end() ? 0 : found->second;
}

std::set<std::string> Polynomial::unknowns() const {
    std::set<std::string> names;
    for (const auto& term : terms_) {
        for (const auto& factor : term.first)
            names.insert(factor.first);
    }
    return names;
}

} // namespace clgauge

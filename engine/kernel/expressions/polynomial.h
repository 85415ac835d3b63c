#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

namespace clgauge {

/// A sum of products of named unknowns, which may have negative powers.
class Polynomial {
public:
    using Product = std::map<std::string, int>; ///< The power of each unknown.

    Polynomial(double constant = 0);
    static Polynomial unknown(const std::string& name, int power = 1);

    Polynomial operator+(const Polynomial& other) const;
    Polynomial operator-(const Polynomial& other) const;
    Polynomial operator*(const Polynomial& other) const;
    bool operator==(const Polynomial&) const = default;

    /// Nothing where it has an unknown.
    std::optional<double> constant() const;
    double coefficientOf(const Product& product) const;
    std::set<std::string> unknowns() const;
    /// None has the coefficient zero.
    const std::map<Product, double>& terms() const { return terms_; }

private:
    void add(const Product& product, double coefficient);

    std::map<Product, double> terms_;
};

} // namespace clgauge

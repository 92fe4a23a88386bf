"""What sets runs going and moves them on: a seed's `ci` rules, and a repository's own workflows."""

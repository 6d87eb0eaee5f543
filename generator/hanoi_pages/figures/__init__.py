"""The geometry of boards, trees and graphs. Templates draw them."""

//! Every time-series method against one reference network.

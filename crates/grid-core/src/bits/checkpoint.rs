//! Lets tests prove that their cases reach each stage of a search. Outside tests it is nothing.

/// Records that this thread has come to a `testing::Stage`.
macro_rules! checkpoint {
    ($stage:ident) => {
        #[cfg(test)]
        $crate::testing::Stage::$stage.record();
    };
}
pub(crate) use checkpoint;
